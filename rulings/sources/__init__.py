"""Outside formats to records. Only a sync imports these, since pydantic and pypdf are slow to load."""
