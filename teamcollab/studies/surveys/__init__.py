"""SurveyJS forms. The page runs a form's logic; the server only reads what the form can store."""
