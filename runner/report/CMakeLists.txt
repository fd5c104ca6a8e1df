culab_library(report culab_record)
