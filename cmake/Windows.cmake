# What only a build for Windows needs. packaging/windows.sh installs the programs that this looks for.
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
if(MINGW)
    add_compile_options(-Wa,-mbig-obj)
    # Every thread gets as much stack as on Linux, where the limits on nesting were set.
    add_link_options(LINKER:--stack,8388608)
endif()
enable_language(RC)

find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)

function(add_png png svg pixels)
    add_custom_command(OUTPUT ${png} COMMAND ${RSVG_CONVERT} --width ${pixels} --output ${png} ${svg}
        DEPENDS ${svg} VERBATIM)
endfunction()

set(windows_folder ${PROJECT_BINARY_DIR}/windows)
file(MAKE_DIRECTORY ${windows_folder}/icons)
set(sizes)
foreach(pixels 16 32 48 256)
    add_png(${windows_folder}/${pixels}.png ${PROJECT_SOURCE_DIR}/resources/icons/sandtable.svg ${pixels})
    list(APPEND sizes ${windows_folder}/${pixels}.png)
endforeach()
add_custom_command(OUTPUT ${windows_folder}/sandtable.ico
    COMMAND ${ICOTOOL} --create --output ${windows_folder}/sandtable.ico ${sizes} DEPENDS ${sizes} VERBATIM)
add_custom_target(windows_icon DEPENDS ${windows_folder}/sandtable.ico)

# Gives a program its icon, its version and its manifest.
function(describe_for_windows program description)
    configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/program.rc.in ${windows_folder}/${program}.rc @ONLY)
    target_sources(${program} PRIVATE ${windows_folder}/${program}.rc)
    add_dependencies(${program} windows_icon)
endfunction()

# There is no Qt Svg in this build, so each icon is drawn now, at a size that divides well. It keeps its name, and Qt
# knows it for a PNG by its bytes.
function(add_drawn_icons target)
    set(drawn)
    foreach(icon IN LISTS ARGN)
        cmake_path(GET icon FILENAME name)
        add_png(${windows_folder}/icons/${name} ${icon} 96)
        list(APPEND drawn ${windows_folder}/icons/${name})
    endforeach()
    qt_add_resources(${target} icons PREFIX / BASE ${windows_folder} FILES ${drawn})
endfunction()

# Windows cannot load a WOFF file, so it gets the TrueType font that is inside.
function(unpack_font out woff)
    find_program(WOFF2SFNT woff2sfnt REQUIRED)
    execute_process(COMMAND ${WOFF2SFNT} ${woff} OUTPUT_FILE ${windows_folder}/unpacked.ttf COMMAND_ERROR_IS_FATAL ANY)
    file(COPY_FILE ${windows_folder}/unpacked.ttf ${windows_folder}/pixel.ttf ONLY_IF_DIFFERENT)
    set(${out} ${windows_folder}/pixel.ttf PARENT_SCOPE)
endfunction()
