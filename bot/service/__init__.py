"""The running bot: its client, threads, processes and background jobs."""
