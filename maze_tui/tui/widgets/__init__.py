"""The widgets. None knows the app: each declares what it shows as reactives, and can be mounted alone."""
