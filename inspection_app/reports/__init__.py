"""An evaluation as a document: text, JSON, PDF, Word, HTML or a workbook. No Qt."""
