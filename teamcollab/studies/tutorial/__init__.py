"""The tutorial: which lessons a study needs, and the floors that they are practised on."""
