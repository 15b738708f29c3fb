"""What people type and upload, turned into values or refused with the reason.

Start with `amounts.py`. Text that could mean two things is refused with a question, and never guessed at.
"""
