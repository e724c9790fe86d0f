"""An evaluation as a document: text, JSON, PDF, HTML or a workbook. No Qt."""
