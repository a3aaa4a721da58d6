"""What particular keyword abilities and card types need of the engine, beyond the common nodes."""
