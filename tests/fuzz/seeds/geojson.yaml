amble: 1
walkable: {file: plan}
crowds: [{at: [[1, 1]], plan: [{go: [3, 1]}]}]
{"type": "FeatureCollection", "crs": {"properties": {"name": "EPSG:25832"}}, "features": [{"type": "Feature", "properties": {"layer": "a"}, "geometry": {"type": "GeometryCollection", "geometries": [{"type": "MultiPolygon", "coordinates": [[[[0, 0, 0], [9, 0, 0], [0, 9, 0], [0, 0, 0]]]]}, {"type": "Point", "coordinates": [1, 2]}]}}]}
{"kind": "true", "name": "ETRS89 / UTM zone 32N", "unit": "metres", "metres": 1.0}
