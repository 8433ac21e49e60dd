"""The installer and the portable zip, made on Windows or under Wine."""
