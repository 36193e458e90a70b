MACHINE Lift
VARIABLES level, calls
INVARIANT level : 0..9 & calls <: 0..9
INITIALISATION level, calls := 0, {}
END
