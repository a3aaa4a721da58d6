"""Questions to asks."""
