# yaml-language-server: $schema=../../scanbench.schema.json
name: Filling station
files: [station.st]
top: Station
matrix: interlocks.csv

requirements:
  - id: R1
    sentence: The tank is never filled and drained at once.
    formula: never InletCoil AND DrainCoil
  - id: R2
    sentence: A valve with a fault is not energised.
    each: Valve
    formula: always Fault -> NOT Coil
  # This one and the next hold only because of the plant model.
  - id: R3
    sentence: A valve opens within 2 s.
    each: Valve
    formula: whenever Coil for T#2s then IsOpen
  - id: R4
    sentence: A sound valve raises no fault.
    each: Valve
    formula: never Fault
  - id: R5
    sentence: A batch can get as far as draining.
    formula: reachable DrainOpen AND Now = Draining
  - id: R6
    formula: no runtime errors
