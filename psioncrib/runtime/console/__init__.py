"""The console, where PRINT goes and INPUT comes from: drawn, or plain lines, and as a device."""
