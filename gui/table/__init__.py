"""What play at the table needs beside the sheet: reasons, the log and the quick line."""
