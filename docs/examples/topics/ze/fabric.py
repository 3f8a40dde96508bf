from kernelbind import ze

for vertex in ze.drivers()[0].fabric_vertex_get_exp():
    print(vertex.get_properties_exp().type.name, len(vertex.get_sub_vertices_exp()), "sub-vertices")
