(* A station that fills a tank, heats it and drains it. *)

TYPE Phase : (Idle, Filling, Heating, Draining); END_TYPE

(* Opens a valve on request. It closes for good, until a reset, if it does not report open within 3 s. *)
FUNCTION_BLOCK Valve
  VAR_INPUT
    Request, IsOpen, Reset : BOOL;
  END_VAR
  VAR_OUTPUT
    Coil, Fault : BOOL;
  END_VAR
  VAR
    Travel : TON;
  END_VAR

  Travel(IN := Coil AND NOT IsOpen, PT := T#3s);
  Fault := Travel.Q OR (Fault AND NOT Reset);
  Coil := Request AND NOT Fault;
END_FUNCTION_BLOCK

PROGRAM Station
  VAR_INPUT
    Start, Reset : BOOL;
    EStopOk : BOOL;      (* FALSE while the emergency stop is pressed *)
    LevelLow : BOOL;     (* TRUE while the heater is not covered *)
    LevelHigh : BOOL;
    InletOpen, DrainOpen : BOOL;
    Temperature : INT;   (* degrees Celsius *)
  END_VAR
  VAR_OUTPUT
    InletCoil, DrainCoil, Heater, Horn : BOOL;
  END_VAR
  VAR
    Now : Phase;
    Inlet, Drain : Valve;
    TooHot : TON;
  END_VAR

  CASE Now OF
    Idle:     IF Start THEN Now := Filling; END_IF;
    Filling:  IF LevelHigh THEN Now := Heating; END_IF;
    Heating:  IF Temperature >= 80 THEN Now := Draining; END_IF;
    Draining: IF LevelLow THEN Now := Idle; END_IF;
  END_CASE;
  IF NOT EStopOk THEN
    Now := Idle;
  END_IF;

  Inlet(Request := Now = Filling AND NOT LevelHigh, IsOpen := InletOpen, Reset := Reset, Coil => InletCoil);
  Drain(Request := Now = Draining, IsOpen := DrainOpen, Reset := Reset, Coil => DrainCoil);

  (* The planted fault: this lacks AND NOT LevelLow, so a leak leaves the heater on in an empty tank. *)
  Heater := Now = Heating AND Temperature < 80;

  TooHot(IN := Temperature > 95, PT := T#500ms);
  Horn := TooHot.Q OR Inlet.Fault OR Drain.Fault;
END_PROGRAM

CONFIGURATION Plant1
  RESOURCE Cpu ON PLC
    TASK Cyclic(INTERVAL := T#100ms, PRIORITY := 1);
    PROGRAM Main WITH Cyclic : Station;
  END_RESOURCE
END_CONFIGURATION
