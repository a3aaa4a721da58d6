"""The Comprehensive Rules and tournament policy: by number, by term, and through their editions."""
