"""One function for each command: typed arguments in, a `Reply` out.

The commands are in the folders, by subject. The modules here are the machinery that runs them all.
"""

import importlib
import pkgutil

# Importing a module registers its commands.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
