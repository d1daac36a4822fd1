"""Base classes and checks: conveniences that join the layers below."""
