"""Documents laid out as Discord messages, within Discord's limits."""
