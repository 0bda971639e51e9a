(* The two valves. Each reports open at some moment within 1.5 s of its coil, and shut as soon as the coil drops. *)

FUNCTION_BLOCK Actuator
  VAR_INPUT
    Coil, Arrives : BOOL;
  END_VAR
  VAR_OUTPUT
    IsOpen : BOOL;
  END_VAR
  VAR
    Slowest : TON;
  END_VAR

  Slowest(IN := Coil, PT := T#1500ms);
  IsOpen := Coil AND (IsOpen OR Arrives OR Slowest.Q);
END_FUNCTION_BLOCK

PROGRAM Plant
  VAR_INPUT
    InletArrives, DrainArrives : BOOL;  (* free choices *)
  END_VAR
  VAR
    InletValve, DrainValve : Actuator;
  END_VAR

  InletValve(Coil := InletCoil, Arrives := InletArrives, IsOpen => InletOpen);
  DrainValve(Coil := DrainCoil, Arrives := DrainArrives, IsOpen => DrainOpen);
END_PROGRAM
