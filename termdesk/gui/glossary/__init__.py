"""The Glossary tab."""
