"""Jobs on many machines, through a DBOS queue. Nothing outside this package sees DBOS."""
