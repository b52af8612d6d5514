"""What happens when a spell or an ability resolves, and the state-based actions and triggers that follow."""
