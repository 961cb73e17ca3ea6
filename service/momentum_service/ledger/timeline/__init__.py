"""The log as corrections leave it: what each roll is today, who is who, and which house rules hold."""
