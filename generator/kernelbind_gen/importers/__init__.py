"""Each importer turns one kind of upstream description into an API folder."""
