"""What a robot says: answers, reasons, and its response to orders."""
