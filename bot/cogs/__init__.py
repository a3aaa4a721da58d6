"""What users can do in Discord, one area to a file."""
