"""From rules to a DiGraph: the explorer, in its plain and its fast form, and its readers."""
