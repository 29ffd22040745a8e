"""The scikit-learn estimators.

A featurizer turns texts into tensors, a network turns those into logits, and `training` trains any network.
`base` joins the three, checks the input and stores the result. `recurrent` chooses the parts for a BiLSTM,
and `transformer` those for a pretrained encoder.
"""
