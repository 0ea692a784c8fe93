include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(data_dir ${CMAKE_INSTALL_DATADIR}/sandtable)
set(doc_dir ${CMAKE_INSTALL_DATADIR}/doc/sandtable)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Sandtable)

function(install_man_page name)
    configure_file(packaging/man/${name}.1.in man/${name}.1 @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/man/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()

set(schemas)
foreach(kind encounter rulebook project)
    set(schema ${PROJECT_BINARY_DIR}/schema/${kind}.schema.json)
    add_custom_command(OUTPUT ${schema} COMMAND sandtable-cli schema ${kind} -o ${schema}
        DEPENDS sandtable-cli VERBATIM)
    list(APPEND schemas ${schema})
endforeach()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/schema)

# All that `cmake --install` needs, without the tests.
add_custom_target(installable ALL DEPENDS ${schemas})
add_dependencies(installable sandtable_api)

install(TARGETS sandtable-cli)
install_man_page(sandtable-cli)
install(FILES ${schemas} DESTINATION ${data_dir}/schema)
install(DIRECTORY resources/samples resources/rulebooks resources/campaigns DESTINATION ${data_dir})
install(FILES README.md LICENSE packaging/copyright DESTINATION ${doc_dir})
install(DIRECTORY docs examples DESTINATION ${doc_dir})

install(TARGETS sandtable_api EXPORT Sandtable INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/api/include/ TYPE INCLUDE)
install(EXPORT Sandtable NAMESPACE Sandtable:: FILE SandtableConfig.cmake DESTINATION ${config_dir})
write_basic_package_version_file(SandtableConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/SandtableConfigVersion.cmake DESTINATION ${config_dir})

if(SANDTABLE_WINDOW)
    add_dependencies(installable sandtable)
    install(TARGETS sandtable)
    install_man_page(sandtable)
    install(FILES packaging/desktop/sandtable.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES packaging/desktop/sandtable.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES resources/icons/sandtable.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
