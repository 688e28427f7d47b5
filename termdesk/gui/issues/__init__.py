"""The Issues tab: one thing under two names, from the finding to the fix."""
