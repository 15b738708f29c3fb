"""What the people around the table keep: sheets, house rules, standing orders, and who is awaited.

Start with `sheets.py`.
"""
