"""Reads how many people a model puts in each space."""

import math
from typing import Any

import ifcopenshell.util.element
import ifcopenshell.util.unit

from ifc.elements import Occupancy, plain

PROPERTY_SET = "Pset_SpaceOccupancyRequirements"


def square_metres(file: Any) -> float:
    """Of the model's unit of area, which need not be the square of its unit of length."""
    unit, scale = ifcopenshell.util.unit.get_project_unit(file, "AREAUNIT"), 1.0
    if unit and unit.is_a("IfcConversionBasedUnit"):
        factor = unit.ConversionFactor
        unit, scale = factor.UnitComponent, factor.ValueComponent.wrappedValue
    prefix = getattr(unit, "Prefix", None)
    return float(scale * ifcopenshell.util.unit.get_prefix_multiplier(prefix) ** 2)


def amount(value: Any) -> float | None:
    """Some exporters write numbers as text."""
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return number if 0 <= number < math.inf else None


def read_occupancy(space: Any) -> Occupancy:
    """Of the usual number and the peak, an evacuation has to allow for the greater."""
    stated = ifcopenshell.util.element.get_pset(space, PROPERTY_SET) or {}
    numbers = [amount(stated.get(key)) for key in ("OccupancyNumber", "OccupancyNumberPeak")]
    area = amount(stated.get("AreaPerOccupant"))
    return Occupancy(
        max((math.ceil(number) for number in numbers if number is not None), default=None),
        area * square_metres(space.file) if area else None,
        plain(stated.get("OccupancyType")),
    )
