"""What someone asks to see: the status, a sheet, help, the log, a recap and the chart.

Start with `status.py`.
"""
