# Release 0.1.0 ran this study. studies.sql is its database, and the CSV files are its export.
name: old
consent: Do you agree?
device: false
tutorial: false
seats: [human, human]
surveys:
  intake:
    - survey: form.json
      require: { order: a }
