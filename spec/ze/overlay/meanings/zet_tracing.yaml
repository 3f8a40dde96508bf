structs:
  zet_tracer_exp_desc_t:
    fields:
      pUserData: A number of your own, which each callback gets.
