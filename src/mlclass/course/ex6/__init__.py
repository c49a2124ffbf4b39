from mlclass.course.exercise import Exercise

EXERCISE = Exercise(
    "ex6",
    "Support vector machines",
    "ex_svm",
    drivers=("ex6", "ex6_spam", "ex6_margin"),
    data={
        "ex6data1.mat": "9353dfe2fa619fb0cb5cc1cd2bb85215728e54c2f7d7fad8a080cfa7e0088947",
        "ex6data2.mat": "2923df9a76f1c922e99b2cd51a4410eb11dc89334b68acb2202d4d96227ab724",
        "ex6data3.mat": "1218828095bf91d215622d00b2a5b8784c359e29d9d9c5734949b8e60c5bc231",
        "spamTrain.mat": "0a3cd4b24216f9570e868ac5655309d9a1c3c09a86106accc53d7e2c1088a57d",
        "spamTest.mat": "408de039b59570868ff44aea6b9ebc8af45a21685d1155b4edab6c8178c93731",
        "vocab.txt": "91e42a41b7a40759dca8bf5ad09cb90625405c37f4a93b3f77c1dcacdc46324e",
        "emailSample1.txt": "121826570a33d58be9098be58af906c31af1e9056bf0e0d2222fdd6948b04a79",
        "emailSample2.txt": "0ee5440e1d74b1f8ebf7a3adb12f2c51966650825c4f64e6c22e10c95374c4f7",
        "spamSample1.txt": "731bc9b6a4b18b5f9e3689e62ddc5bc61ecbaeb674dd803aa420923232bdeb63",
        "spamSample2.txt": "291c38518af649b7c78ef896866ee063aa2da20dab1f2e7c75cdf36e7ce9dd9d",
    },
    inseparable=("vocab.txt", "spamTrain.mat", "spamTest.mat"),
    borrowed={"plotData": "ex2"},
)
