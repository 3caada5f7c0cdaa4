# Writes the bytes of the file INPUT as C to OUTPUT, in an array NAME of NAME_size bytes.

file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "#include <stddef.h>\n"
                     "const unsigned char ${NAME}[] = {${bytes}};\n"
                     "const size_t ${NAME}_size = sizeof ${NAME};\n")
