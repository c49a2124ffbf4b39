"""The bundled data sets. README.md in this folder says how they were made."""
