add_library(battisi_os INTERFACE)
