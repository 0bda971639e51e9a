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
  # Only these three assume anything about the valves.
  - id: R3
    sentence: A valve opens within 2 s.
    each: Valve
    formula: whenever Coil for T#2s then IsOpen
    plant: plant.st
  - id: R4
    sentence: A sound valve raises no fault.
    each: Valve
    formula: never Fault
    plant: plant.st
  - id: R5
    sentence: A batch can get as far as draining.
    formula: reachable DrainOpen AND Now = Draining
    plant: plant.st
  - id: R6
    formula: no runtime errors
