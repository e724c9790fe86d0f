"""What users keep: projects and cost tables, written so that nothing is ever half saved."""

PROJECT_SUFFIX = ".inspection"
