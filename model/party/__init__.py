"""The referee's side: a party, and what is done to several characters at once."""
