"""What people type and upload, turned into values or refused with the reason."""
