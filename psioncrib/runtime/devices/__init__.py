"""What the IO keywords reach: channels to files and devices, and requests that take time.

To add a device, subclass `Channel` and name it in `Channels.__init__`. The console's channel, which
has the handle -2, is in `runtime/console/`.
"""
