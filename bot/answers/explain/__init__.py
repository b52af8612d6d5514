"""/explain: the operator's language model reasons from our evidence, and each of its quotes is checked."""
