# The parts of ICU that Sandtable calls: encodings, their detection, normal forms and regular expressions.
# ICU's own build would need a native build first, and most of its time and size go to locales.
cmake_minimum_required(VERSION 3.21)
project(Icu LANGUAGES CXX ASM)

find_program(ICUPKG icupkg PATHS /usr/sbin REQUIRED)
find_program(GENCCODE genccode PATHS /usr/sbin REQUIRED)

file(GLOB whole ${SOURCE}/data/in/icudt*l.dat)
cmake_path(GET whole STEM data)
string(REGEX REPLACE "l$" "" symbol ${data})
execute_process(COMMAND ${ICUPKG} --list ${whole} OUTPUT_FILE ${PROJECT_BINARY_DIR}/all.txt
    COMMAND_ERROR_IS_FATAL ANY)
file(STRINGS ${PROJECT_BINARY_DIR}/all.txt unused REGEX "/|\\.(res|spp|cfu)$")
list(JOIN unused "\n" unused)
file(WRITE ${PROJECT_BINARY_DIR}/unused.txt ${unused})
add_custom_command(OUTPUT data.S
    COMMAND ${ICUPKG} --remove unused.txt ${whole} ${data}.dat
    COMMAND ${GENCCODE} --assembly gcc-mingw64 --entrypoint ${symbol} --filename data ${data}.dat VERBATIM)

file(GLOB common ${SOURCE}/common/*.cpp)
add_library(icuuc SHARED ${common} data.S)
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)
target_include_directories(icuuc PUBLIC ${SOURCE}/common)

set(patterns csdetect csmatch csr* inputext regex* rematch repattrn ucln_in ucsdet)
list(TRANSFORM patterns REPLACE "(.+)" "${SOURCE}/i18n/\\1.cpp")
file(GLOB i18n ${patterns})
add_library(icuin SHARED ${i18n})
target_compile_definitions(icuin PRIVATE U_I18N_IMPLEMENTATION)
target_include_directories(icuin PRIVATE ${SOURCE}/i18n)
target_link_libraries(icuin PRIVATE icuuc)

install(TARGETS icuuc icuin)
install(DIRECTORY ${SOURCE}/common/unicode ${SOURCE}/i18n/unicode TYPE INCLUDE)
