# inputs/ holds each reader's seeds and every input that has found a fault. The tests play them all.
add_library(fuzz_readers STATIC readers.cpp readers.h)
target_link_libraries(fuzz_readers PUBLIC sandtable_core)
# Compiled without libFuzzer too, so that it is checked with the other code.
add_library(fuzz_entry OBJECT fuzzer.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_readers)

if(SANDTABLE_FUZZ)
    foreach(reader encounter replay tiled sheet formula console project)
        add_executable(fuzz_${reader})
        target_link_libraries(fuzz_${reader} PRIVATE fuzz_entry)
        target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    endforeach()
endif()
