"""What is kept on disk: logs, the folder of saves, records, settings and themes."""
