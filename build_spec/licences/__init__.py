"""The third-party licence texts that go out with every package."""
