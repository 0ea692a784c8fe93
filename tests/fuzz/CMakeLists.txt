# inputs/ holds each reader's seeds and every input that has found a fault. The tests play them all.
add_library(fuzz_readers STATIC exchange_readers.cpp exchange_readers.h promises.cpp promises.h readers.cpp readers.h)
find_package(ZLIB REQUIRED)
target_link_libraries(fuzz_readers PUBLIC sandtable_core PRIVATE ZLIB::ZLIB)
target_compile_definitions(fuzz_readers PRIVATE SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Compiled without libFuzzer too, so that it is checked with the other code.
add_library(fuzz_entry OBJECT fuzzer.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_readers)

if(SANDTABLE_FUZZ)
    file(GLOB readers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/inputs CONFIGURE_DEPENDS inputs/*)
    foreach(reader IN LISTS readers)
        add_executable(fuzz_${reader})
        target_link_libraries(fuzz_${reader} PRIVATE fuzz_entry)
        target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    endforeach()
endif()
