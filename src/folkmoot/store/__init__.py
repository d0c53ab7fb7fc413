"""The edge toward the database: runs, their journals and their budgets."""
