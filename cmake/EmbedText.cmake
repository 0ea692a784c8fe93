# Adds `std::string_view sandtable::assets::NAME()`, which gives the file's bytes, to a target that has no Qt resources.
function(embed_text target name file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/assets/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace sandtable::assets {
std::string_view @name@()
{
    static const unsigned char bytes[] = {@bytes@};
    return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
}
]])
    target_sources(${target} PRIVATE ${source})
endfunction()
