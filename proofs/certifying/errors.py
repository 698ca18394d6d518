class NotCertified(Exception):
    """The method found no certificate. The statement may still be true."""
