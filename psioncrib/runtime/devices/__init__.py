"""What the IO keywords reach: channels to files and devices, and requests that take time.

To add a device, subclass `Channel` and name it in `channels.DEVICES`. To add a function of the
console, which has the handle -2, use `console.console_function`.
"""
